package labtest

import "os"

// Thorough reports whether UDAFLAB_THOROUGH asks for the whole of the slow tests, and not a part.
func Thorough() bool { return os.Getenv("UDAFLAB_THOROUGH") != "" }

// OneIn returns every nth of some slow cases, or all of them if the tests are Thorough.
func OneIn[T any](n int, cases []T) (some []T) {
	for i, c := range cases {
		if i%n == 0 || Thorough() {
			some = append(some, c)
		}
	}
	return some
}
