/** Who is calling, and what Kubernetes RBAC lets them see and do. */
@NullMarked
package dev.sluice.web.access;

import org.jspecify.annotations.NullMarked;
