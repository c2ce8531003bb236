"""Small tools that every layer uses: errors, keyed chance, durations, safe text and file reading."""
