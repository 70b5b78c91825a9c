"""Import tables of counts or trials as curves."""
