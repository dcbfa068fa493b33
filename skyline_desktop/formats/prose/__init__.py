"""The one reader of wording: an ability's text in, its data out."""
