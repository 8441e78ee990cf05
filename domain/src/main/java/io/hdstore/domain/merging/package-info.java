/** Makes exact groups of the partial groups that several nodes give. */
@NullMarked
package io.hdstore.domain.merging;

import org.jspecify.annotations.NullMarked;
