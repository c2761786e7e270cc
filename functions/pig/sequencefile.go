package pig

import (
	"errors"

	"udaflab/functions/pig/format"
	"udaflab/sim/lifecycle"
	"udaflab/sim/pigvalue"
	"udaflab/sim/value"
)

// sequenceFileStoreFunc is SequenceFileStoreFunc.
type sequenceFileStoreFunc struct {
	fileStorer
	compression, codec string // empty leaves them to the job's settings
}

// construct takes nothing, or the type of compression and perhaps a codec.
func (s *sequenceFileStoreFunc) construct(args []string) error {
	if len(args) > 2 {
		return errors.New("SequenceFileStoreFunc takes at most the type of compression and a codec")
	}
	args = append(args, "", "")
	s.compression, s.codec = args[0], args[1]
	return nil
}

// setStoreLocation is the place to configure the job's output format.
func (s *sequenceFileStoreFunc) setStoreLocation(_ string, job map[string]string) {
	if s.compression != "" {
		job[format.KeyCompress] = "true"
		job[format.KeyCompressionType] = s.compression
		job[format.KeyCodec] = s.codec
	}
}

// getOutputFormat says which kind of writer prepareToWrite will get.
func (*sequenceFileStoreFunc) getOutputFormat() string { return format.SequenceFile }

// putNext writes the tuple as a DefaultTuple, under a NullWritable key.
func (s *sequenceFileStoreFunc) putNext(tuple value.Row) error {
	return s.writer.Write(nil, pigvalue.Tuple(tuple...))
}

func (s *sequenceFileStoreFunc) fields(lifecycle.Look) value.Struct {
	if s.compression == "" {
		return value.Struct{}
	}
	return named([]string{"compression"}, s.compression)
}
