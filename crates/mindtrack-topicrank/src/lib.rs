//! TopicRank keyphrase extraction with form or WordNet clustering.
