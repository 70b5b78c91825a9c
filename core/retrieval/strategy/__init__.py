"""Search strategies: parsing into lines and blocks, evaluation, suggestion and translation."""
