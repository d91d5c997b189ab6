"""What every part knows of Chinese and English: sentences, cue words, numerals, TeX, stems, word pairs."""
