//! Topic maps, topic graphs and attention heatmaps as text, SVG and HTML.
