"""What check.py marks with. README.md says how it works."""
