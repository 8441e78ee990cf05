/** Parses the binary formats of messages. */
@NullMarked
package io.hdstore.adapters.kafka.format;

import org.jspecify.annotations.NullMarked;
