/** The proxy: the one way in for every door, for queries and for writes. */
@NullMarked
package io.hdstore.application.proxy;

import org.jspecify.annotations.NullMarked;
