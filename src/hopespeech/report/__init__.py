"""One offline HTML page of the most hopeful comments, with charts."""
