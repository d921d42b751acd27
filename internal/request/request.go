// Package request reads what an author wrote, and says what it asks for.
package request
