/** Datasets' schemas, and the types of their fields and of query results. */
@NullMarked
package io.hdstore.domain.schema;

import org.jspecify.annotations.NullMarked;
