/**
 * Events for other software: their JSON, its delivery to webhooks and MQTT brokers, and Home
 * Assistant's discovery and state. No receiver can block recognition.
 */
@NullMarked
package app.mien.events;

import org.jspecify.annotations.NullMarked;
