/** The proxy's HTTP API. */
@NullMarked
package io.hdstore.adapters.proxy.api;

import org.jspecify.annotations.NullMarked;
