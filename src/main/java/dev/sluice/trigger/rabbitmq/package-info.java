/** The trigger for RabbitMQ queues, over AMQP or the management API. */
@NullMarked
package dev.sluice.trigger.rabbitmq;

import org.jspecify.annotations.NullMarked;
