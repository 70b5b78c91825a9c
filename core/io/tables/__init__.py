"""Read delimited text and workbooks as tables of named columns."""
