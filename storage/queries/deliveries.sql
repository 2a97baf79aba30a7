-- name: InsertDelivery :execrows
INSERT INTO deliveries (guid, event, payload) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING;

-- name: GetDelivery :one
SELECT event, payload FROM deliveries WHERE guid = $1;
