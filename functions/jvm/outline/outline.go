// Package outline reads as much of a Java source as it takes to point at a method.
package outline

import (
	"slices"
	"strings"
	"text/scanner"
	"unicode"
	"unicode/utf8"
)

// An Outline is what a source declares and mentions.
type Outline struct {
	Package string
	Methods []Method
	// Names holds every identifier in the code.
	Names map[string]bool
	// Garbled is the offset of the first token that is not UTF-8, or -1. Comments do not count.
	Garbled int
}

// A Method is a method or constructor with a body.
type Method struct {
	Class         string // such as Outer$Inner; an anonymous class adds a bare $
	Name          string
	Params        []string // each one's tokens, joined by spaces
	Line, EndLine int
}

type token struct {
	text string
	line int
}

// Of outlines text, which need not compile.
func Of(text string) *Outline {
	o := &Outline{Names: map[string]bool{}, Garbled: -1}
	p := parser{outline: o, tokens: o.scan(text)}
	if start := slices.IndexFunc(p.tokens, func(t token) bool { return t.text == "package" }); start >= 0 {
		for i := start + 1; i < len(p.tokens) && p.tokens[i].text != ";"; i++ {
			o.Package += p.tokens[i].text
		}
	}
	for p.next < len(p.tokens) {
		p.block("")
	}
	return o
}

// scan drops comments. Go's scanner knows them, and Java's strings and characters, but not its text blocks.
func (o *Outline) scan(text string) []token {
	var s scanner.Scanner
	s.Init(strings.NewReader(text))
	s.Mode = scanner.ScanIdents | scanner.ScanChars | scanner.ScanStrings | scanner.ScanComments | scanner.SkipComments
	s.IsIdentRune = func(r rune, _ int) bool {
		return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r)
	}
	s.Error = func(*scanner.Scanner, string) {} // judging the text is the compiler's job
	var tokens []token
	for kind := s.Scan(); kind != scanner.EOF; kind = s.Scan() {
		word := s.TokenText()
		tokens = append(tokens, token{word, s.Line})
		if kind == scanner.Ident {
			o.Names[word] = true
		}
		if o.Garbled < 0 && !utf8.ValidString(word) {
			o.Garbled = s.Offset
		}
		if start := s.Pos().Offset; word == `""` && s.Peek() == '"' {
			length := strings.Index(text[start+1:], `"""`)
			for length >= 0 && s.Pos().Offset < start+length+4 {
				s.Next()
			}
		}
	}
	return tokens
}

// Find returns the method of a class, given by its binary name, whose parameters best match the simple type names.
func (o *Outline) Find(class, name string, paramTypes []string) (Method, bool) {
	class = strings.TrimRight(strings.TrimPrefix(class, o.Package+"."), "0123456789") // $1 is anonymous
	var best Method
	bestScore := -1
	for _, m := range o.Methods {
		if m.Name != name || len(m.Params) != len(paramTypes) || strings.TrimRight(m.Class, "0123456789") != class {
			continue
		}
		score := 0
		for i, param := range m.Params {
			if slices.Contains(strings.Fields(param), strings.TrimRight(paramTypes[i], "[]")) {
				score++
			}
		}
		if score > bestScore {
			best, bestScore = m, score
		}
	}
	return best, bestScore >= 0
}
