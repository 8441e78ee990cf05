/** What the decoders of all protocols share: a datagram's bytes, and where its flows go. */
@NullMarked
package io.hdstore.adapters.collector.datagram;

import org.jspecify.annotations.NullMarked;
