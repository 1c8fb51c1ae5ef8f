"""Records and what is made from them: verification, audits and viewers."""
