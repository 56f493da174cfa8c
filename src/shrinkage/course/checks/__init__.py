"""What the build checks in a lesson: its prose, its pictures, and that it is up to date."""
