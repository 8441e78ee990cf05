/** Writes: records that become visible and durable all together, or not at all. */
@NullMarked
package io.hdstore.application.write;

import org.jspecify.annotations.NullMarked;
