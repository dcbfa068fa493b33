"""What a machine looks like: the body plans, their silhouettes, and authors' own pictures."""
