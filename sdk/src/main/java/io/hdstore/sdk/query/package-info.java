/** The query client: it dispatches queries, and hands their results out as Arrow. */
@NullMarked
package io.hdstore.sdk.query;

import org.jspecify.annotations.NullMarked;
