"""Statistics on plain arrays. Nothing here sees a file or the database."""
