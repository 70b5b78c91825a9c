"""Generation of Boolean queries, and their translation to search engines' syntax."""
