def test_start(load_level, match_picture):
    match_picture(load_level("cave.yaml"))
