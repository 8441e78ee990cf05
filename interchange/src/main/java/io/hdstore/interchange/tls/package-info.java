/** Certificates, and mutual TLS between the members of a deployment. */
@NullMarked
package io.hdstore.interchange.tls;

import org.jspecify.annotations.NullMarked;
