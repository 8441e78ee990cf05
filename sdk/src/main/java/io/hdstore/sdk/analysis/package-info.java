/** Vector search and graph analysis over a query's result. */
@NullMarked
package io.hdstore.sdk.analysis;

import org.jspecify.annotations.NullMarked;
