include: glade.yaml
systems: sight.py
