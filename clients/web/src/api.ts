export * from "./gen/funjai_pb";
