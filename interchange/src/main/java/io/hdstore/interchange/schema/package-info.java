/** Schemas as JSON. */
@NullMarked
package io.hdstore.interchange.schema;

import org.jspecify.annotations.NullMarked;
