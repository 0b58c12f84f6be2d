"""The title screen, the pause menu, the settings page and the picker. All work by mouse, keyboard and pad."""
