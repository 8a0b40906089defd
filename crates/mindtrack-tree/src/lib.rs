//! Sources and relations from attention, and their assembly into a topic map.
