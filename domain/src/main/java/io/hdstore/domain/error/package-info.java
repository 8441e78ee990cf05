/** The errors that users see, each with a code that every door maps to its own protocol. */
@NullMarked
package io.hdstore.domain.error;

import org.jspecify.annotations.NullMarked;
