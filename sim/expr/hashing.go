package expr

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"hash"
	"hash/crc32"
	"slices"
	"strings"

	"udaflab/sim/value"
)

func hashingFunctions() []function {
	digesting := func(start func() hash.Hash) signature {
		return unary(textAsBytes, value.StringType, func(b value.Binary) string { return digest(start(), b) })
	}
	return []function{
		{"hash(a, ...)", "The hash code by which Hive picks a reducer.", custom(0, unlimited, bindHash)},
		{"md5(s)", "The MD5 digest in hexadecimal.", digesting(md5.New)},
		{"sha1(s)", "The SHA-1 digest in hexadecimal.", digesting(sha1.New)},
		{"sha2(s, bits)", "The SHA-2 digest of 224, 256, 384 or 512 bits; 0 means 256.",
			binary(bytes, integer.onlyConstant(), value.StringType, sha2)},
		{"crc32(s)", "The CRC-32 checksum.", unary(textAsBytes, value.BigIntType, checksum)},
		{"aes_encrypt(s, key)", "s encrypted by AES in ECB mode; NULL unless the key has 16, 24 or 32 bytes.",
			ciphering(bytes, encrypt)},
		{"aes_decrypt(b, key)", "The reverse of aes_encrypt; NULL if the key does not fit.",
			ciphering(onlyBytes, decrypt)},
	}
}

func bindHash(args []Expr) (Expr, error) {
	return variadic(0, value.IntType, func(values []value.Value) value.Value {
		var code int32
		for i, v := range values {
			code = 31*code + value.Hash(v, args[i].Type())
		}
		return int64(code)
	}, anything.rule).bind(args)
}

func checksum(b value.Binary) int64 { return int64(crc32.ChecksumIEEE([]byte(b))) }

func digest(h hash.Hash, b value.Binary) string {
	h.Write([]byte(b))
	return hex.EncodeToString(h.Sum(nil))
}

func sha2(b value.Binary, bits int64) value.Value {
	switch bits {
	case 1:
		return digest(sha1.New(), b)
	case 224:
		return digest(sha256.New224(), b)
	case 0, 256:
		return digest(sha256.New(), b)
	case 384:
		return digest(sha512.New384(), b)
	case 512:
		return digest(sha512.New(), b)
	}
	return nil
}

func ciphering(input param[value.Binary], apply func(cipher.Block, []byte) value.Value) signature {
	return binary(input, bytes, value.BinaryType, func(data, key value.Binary) value.Value {
		if block, err := aes.NewCipher([]byte(key)); err == nil {
			return apply(block, []byte(data))
		}
		return nil
	})
}

// blockPadding is PKCS #5: n bytes that each hold n.
func blockPadding(n int) string { return strings.Repeat(string(rune(n)), n) }

func encrypt(block cipher.Block, data []byte) value.Value {
	data = append(data, blockPadding(aes.BlockSize-len(data)%aes.BlockSize)...)
	for chunk := range slices.Chunk(data, aes.BlockSize) {
		block.Encrypt(chunk, chunk)
	}
	return value.Binary(data)
}

func decrypt(block cipher.Block, data []byte) value.Value {
	if len(data) == 0 || len(data)%aes.BlockSize != 0 {
		return nil
	}
	for chunk := range slices.Chunk(data, aes.BlockSize) {
		block.Decrypt(chunk, chunk)
	}
	n := int(data[len(data)-1])
	plain, padded := strings.CutSuffix(string(data), blockPadding(n))
	return orNull(value.Binary(plain), padded && n >= 1 && n <= aes.BlockSize)
}
