// What the board asks of the server.

import { here } from "../fields.js";
import { request } from "../queue/requests.js";
import { queue } from "../saving.js";
import { board, nameOf, token } from "./squares.js";

// Gives the id of the queue's entry.
function write(method, route, values, label, then) {
  const url = board().dataset.route + route;
  return queue.act(values, { ...here(), resource: url, url, method, label, then, source: "board" });
}

export function move(square) {
  const { actor, moment } = board().dataset;
  return write("POST", `combatants/${actor}/move/`, { to: JSON.stringify(square), moment }, `Move to ${nameOf(square)}`);
}

export const put = (id, square) => write("PATCH", `combatants/${id}/`, { at: String(square) }, `Put ${token(id)?.dataset.name ?? "them"} on ${nameOf(square)}`);
export const addNpc = (npc, square) => write("POST", "combatants/", { npc, at: String(square) }, `Add an NPC on ${nameOf(square)}`);

export function swing(door) {
  const opens = !door.matches(".open");
  return write("PATCH", "board/", { [`doors.${door.dataset.door}.open`]: String(opens) }, `${opens ? "Open" : "Close"} the door`);
}

export const addDoor = (ends) => write("PATCH", "board/", { [`doors.d${ends.flat().join("-")}.ends`]: JSON.stringify(ends) }, "Add a door");
export const removeDoor = (door) => write("PATCH", "board/", { [`doors.${door.dataset.door}`]: "" }, "Remove the door");

// A stroke is one field, as it can have more squares than a form can have fields.
export function paint(field, value, squares) {
  const patch = JSON.stringify(Object.fromEntries(squares.map((square) => [square, value])));
  return write("PATCH", "board/", { [field]: patch }, field === "cells" ? "Paint the board" : "Change the fog");
}

// A ping that came late would point at nothing, and hold up what waits behind it, so none is queued.
export const ping = (square) => request("POST", `${board().dataset.route}pings/`, { at: String(square) });
