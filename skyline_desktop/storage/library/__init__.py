"""The library's files, its index, earlier versions and backups."""
