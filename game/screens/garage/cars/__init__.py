"""What is particular to cars in the garage: their parts, pages, picture and figures."""
