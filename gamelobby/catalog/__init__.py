"""Finding games: installed ones, families, and those in files. Private."""
