/** The mapping between our columns and Arrow's. */
@NullMarked
package io.hdstore.interchange.arrow;

import org.jspecify.annotations.NullMarked;
