package words

// Cut returns the first characters of text, and an ellipsis if there are more than most.
func Cut(text string, most int) string {
	for offset := range text {
		if most == 0 {
			return text[:offset] + "…"
		}
		most--
	}
	return text
}
