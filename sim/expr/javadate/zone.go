package javadate

import (
	"cmp"
	"strconv"
	"time"
	_ "time/tzdata" // Windows has no zone database

	"udaflab/sim/lazy"
)

// abbreviations gives the minutes east of UTC of the names that a time may end with.
var abbreviations = map[string]int{
	"UTC": 0, "EST": -300, "EDT": -240, "CST": -360, "CDT": -300, "MST": -420, "MDT": -360,
	"PST": -480, "PDT": -420, "CET": 60, "CEST": 120, "JST": 540, "KST": 540, "HKT": 480, "SGT": 480,
}

// shortIDs are the old three-letter zones that Java still knows.
var shortIDs = map[string]string{
	"ACT": "Australia/Darwin", "AET": "Australia/Sydney", "AGT": "America/Argentina/Buenos_Aires",
	"ART": "Africa/Cairo", "AST": "America/Anchorage", "BET": "America/Sao_Paulo", "BST": "Asia/Dhaka",
	"CAT": "Africa/Harare", "CNT": "America/St_Johns", "CST": "America/Chicago", "CTT": "Asia/Shanghai",
	"EAT": "Africa/Addis_Ababa", "ECT": "Europe/Paris", //nolint:misspell // a zone
	"IET": "America/Indiana/Indianapolis", "IST": "Asia/Kolkata", "JST": "Asia/Tokyo", "MIT": "Pacific/Apia",
	"NET": "Asia/Yerevan", "NST": "Pacific/Auckland", "PLT": "Asia/Karachi", "PNT": "America/Phoenix",
	"PRT": "America/Puerto_Rico", "PST": "America/Los_Angeles", "SST": "Pacific/Guadalcanal", "VST": "Asia/Ho_Chi_Minh",
}

var customID = lazy.Regexp(`^GMT([-+])([01]?\d|2[0-3])(?::?([0-5]\d))?$`)

// Zone is TimeZone.getTimeZone, for which a name that it does not know means UTC.
func Zone(id string) *time.Location {
	if parts := customID().FindStringSubmatch(id); parts != nil {
		hours, _ := strconv.Atoi(parts[1] + parts[2])
		minutes, _ := strconv.Atoi(parts[1] + "0" + parts[3])
		return time.FixedZone(id, hours*3600+minutes*60)
	}
	zone, err := time.LoadLocation(cmp.Or(shortIDs[id], id))
	if err != nil || zone == time.Local {
		return time.UTC
	}
	return zone
}

// ToUTC returns the moment at which clocks in zone show what clock does. Like Java, it
// takes the later of a repeated hour, and reads a skipped hour by the offset before the change.
func ToUTC(clock time.Time, zone *time.Location) time.Time {
	offsetAt := func(t time.Time) time.Duration {
		_, seconds := t.In(zone).Zone()
		return time.Duration(seconds) * time.Second
	}
	after := offsetAt(clock.AddDate(0, 0, 1))
	if moment := clock.Add(-after); offsetAt(moment) == after {
		return moment
	}
	return clock.Add(-offsetAt(clock.AddDate(0, 0, -1)))
}
