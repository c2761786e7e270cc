package theme

import (
	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// A shade is a role's colour on a light and a dark background, and among the 16 basic colours.
type shade struct{ light, dark, basic string }

func (s shade) colour(profile termenv.Profile) lipgloss.TerminalColor {
	switch profile {
	case termenv.Ascii:
		return lipgloss.NoColor{}
	case termenv.ANSI:
		return lipgloss.Color(s.basic)
	}
	return lipgloss.AdaptiveColor{Light: s.light, Dark: s.dark}
}

var inks = [inkCount]shade{
	Muted:   {"#5c6370", "#9aa3b2", ""},
	Faint:   {"#9aa1ad", "#5a6272", "8"},
	Accent:  {"#0a5fd0", "#6cb2ff", "4"},
	Good:    {"#17753a", "#7ed491", "2"},
	Bad:     {"#c4202f", "#ff7b81", "1"},
	Warning: {"#946200", "#f0c060", "3"},
	Changed: {"#b84e00", "#ffb454", "3"},

	Partial1: {"#00747f", "#56cfd8", "6"},
	Partial2: {"#7a6a00", "#d6d06a", "3"},
	Final:    {"#7d3cd1", "#c9a2ff", "5"},
	Complete: {"#b82c7c", "#ff94c8", "2"},

	Keyword: {"#7d3cd1", "#c9a2ff", "5"},
	Name:    {"#0a5fd0", "#82b8f5", "4"},
	String:  {"#2c7339", "#a3d39c", "2"},
	Number:  {"#00747f", "#7fd0d6", "6"},
	Comment: {"#737a87", "#7c8596", "8"},

	FirstKey:     {"#00747f", "#4fd6d0", "6"},
	FirstKey + 1: {"#b82c7c", "#ff94c8", "5"},
	FirstKey + 2: {"#4d7300", "#b5dc6a", "2"},
	FirstKey + 3: {"#7d3cd1", "#c0a4ff", "13"},
	FirstKey + 4: {"#1f5fa8", "#8fc7ff", "12"},
	FirstKey + 5: {"#85592e", "#dcc3a0", "14"},
}

var papers = [paperMask>>paperShift + 1]shade{
	Current >> paperShift:  {"#e6eefb", "#253044", ""},
	Selected >> paperShift: {"#cfe0fa", "#30446a", ""},
	Failing >> paperShift:  {"#fde3e4", "#4a2529", ""},
}
