/** sFlow version 5. */
@NullMarked
package io.hdstore.adapters.collector.sflow;

import org.jspecify.annotations.NullMarked;
