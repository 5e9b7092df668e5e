"""Views in words: reports, menus, and tips for the command line."""
