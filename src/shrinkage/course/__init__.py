"""Everything that is made from `lessons/`: the editions, the slides and the site's pages."""
