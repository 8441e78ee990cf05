/** The health check and the Prometheus metrics. */
@NullMarked
package io.hdstore.adapters.web.health;

import org.jspecify.annotations.NullMarked;
