package export

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"udaflab/ui/export/picture"
)

// luminance is WCAG 2's relative luminance of rrggbb.
func luminance(hex string) (sum float64) {
	for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
		n, _ := strconv.ParseUint(hex[2*i:2*i+2], 16, 8)
		if c := float64(n) / 255; c <= 0.04045 {
			sum += weight * c / 12.92
		} else {
			sum += weight * math.Pow((c+0.055)/1.055, 2.4)
		}
	}
	return sum
}

func contrast(a, b string) float64 {
	x, y := luminance(a)+0.05, luminance(b)+0.05
	return max(x, y) / min(x, y)
}

var colourName = regexp.MustCompile(`--([a-z]+)[-a-z0-9]*: #([0-9a-f]{6});`)

func TestEveryInkMeetsAAOnEveryPaper(t *testing.T) {
	if ratio := contrast("767676", "ffffff"); math.Abs(ratio-4.54) > 0.01 { // the lightest grey that passes
		t.Fatalf("the ratio is %f", ratio)
	}
	light, dark, _ := strings.Cut(picture.Style, "prefers-color-scheme: dark")
	for _, theme := range []string{light, dark} {
		colours := colourName.FindAllStringSubmatch(theme, -1)
		if len(colours) != len(colourName.FindAllString(picture.Style, -1))/2 || len(colours) < 20 {
			t.Fatalf("a theme has %d colours", len(colours))
		}
		for _, front := range colours {
			least := map[string]float64{"ink": 4.5, "edge": 3}[front[1]]
			for _, back := range colours {
				if ratio := contrast(front[2], back[2]); back[1] == "paper" && ratio < least {
					t.Errorf("%s on %s has a contrast of %.2f", front[0], back[0], ratio)
				}
			}
		}
	}
}

func TestTextTakesOnlyTheNamedColours(t *testing.T) {
	rules := colourName.ReplaceAllString(picture.Style, "") + pageStyle + filmStyle
	other := regexp.MustCompile(`:[^;{}]*#[0-9a-f]{3,8}\b[^;{}]*[;}]|rgba?\(|opacity|[ {;]color: ?var\(--(edge|rule)`)
	if found := other.FindAllString(rules, -1); found != nil {
		t.Errorf("the contrast of %q is not known", found)
	}
}
