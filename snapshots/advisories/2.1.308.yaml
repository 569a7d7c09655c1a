advisories: []
