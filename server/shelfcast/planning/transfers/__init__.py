"""Moving stock between stores over `lanes`, before anything is bought."""
