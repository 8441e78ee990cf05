package io.hdstore.domain.value;

/** The few sorts of value that kernels know. Every value type is one of them. */
public enum Kind {
  WHOLE,
  REAL,
  ADDRESS,
  BYTES
}
