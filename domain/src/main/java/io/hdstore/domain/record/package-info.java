/** Fixed-width records, the SDK's row format, to columns and back. */
@NullMarked
package io.hdstore.domain.record;

import org.jspecify.annotations.NullMarked;
