"""Makes a suite from videos and their marks, in the formats that data sets and annotation tools write."""
