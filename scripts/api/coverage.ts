// Which classes the bundled data covers. Each pattern is matched against the binary name of a top-level class.

function anyOf(prefix: string, ...alternatives: string[]): RegExp {
  return new RegExp(
    `^${prefix}(${alternatives.join('|')})$`.replaceAll('.', '\\.').replaceAll('**', '.+').replaceAll('*', '[^.]+'),
  );
}

export const jdkModules = ['java.base', 'java.sql', 'java.logging', 'java.desktop', 'java.xml', 'java.net.http'];

export const javaxApi = anyOf('javax.', 'crypto.SecretKey', 'sql.DataSource', 'xml.(datatype|namespace).*');

export const jdkApi = anyOf(
  'java.',
  '(io|math|net|sql|text|security).*',
  'lang.(annotation.|ref.|reflect.)?*',
  'nio.(charset.|file.)?*',
  'time.**',
  'util.(concurrent.(atomic.|locks.)?|function.|regex.|stream.|zip.)?*',
  'util.logging.(Level|Logger)',
  'awt.(Color|Dimension|Point|Polygon|Rectangle|geom.(Line2D|Point2D|Rectangle2D)|image.BufferedImage)',
);

/** Packages that only Flink's own jars add to, and that users import on demand. */
export const closedFlinkApi = anyOf(
  'org.apache.flink.',
  'api.common.(eventtime|functions|serialization|state|state.v2|time|typeinfo).*',
  'api.java.tuple.*',
  'streaming.api.(datastream|environment|windowing.*).*',
  'streaming.api.functions.(async.|co.|windowing.)?*',
);

export const flinkApi = anyOf(
  'org.apache.flink.',
  'annotation.*',
  'api.common.(accumulators.|attribute.|restartstrategy.|typeinfo.utils.|typeutils.(base.(array.)?)?|watermark.)?*',
  'api.connector.(dsv2|sink2?|source|source.lib).*',
  'api.java.(functions.|typeutils.|utils.)?*',
  'api.java.typeutils.runtime.(kryo.)?(Kryo|Java|Pojo|Row|Tuple|Either|Nullable|Value)Serializer',
  'cep.(functions.|nfa.aftermatch.|pattern.(conditions.)?|time.)?*',
  'configuration.(Config(uration|Options?)|(Readable|Writable)Config|(Checkpointing|Core|Pipeline|StateBackend)Options|MemorySize)',
  'connector.base.DeliveryGuarantee',
  'connector.base.source.hybrid.HybridSource',
  'connector.datagen.(functions|source).*',
  'connector.file.(sink|src|src.reader).*',
  'connector.jdbc.(core.datastream.)?(sink.|source.)?*',
  'connector.kafka.(dynamic.source|sink|source|source.enumerator.initializer|source.reader.deserializer).*',
  'connector.kinesis.(sink|source|source.serialization).*',
  'core.(execution.(CheckpointingMode|JobClient)|fs.Path|io.SimpleVersionedSerializer|memory.Data(In|Out)putView(StreamWrapper)?)',
  'datastream.api.**',
  'formats.avro.(typeutils.)?*',
  'formats.(csv|json).*',
  'metrics.*',
  'runtime.state.(Function|State)(Initialization|Snapshot)Context',
  'runtime.state.(KeyedStateFunction|VoidNamespace)',
  'streaming.api.*',
  'streaming.api.(checkpoint|connector.sink2|watermark).*',
  'streaming.api.functions.(sink|sink.filesystem|sink.v2|source|source.datagen|timestamps).(legacy.)?*',
  'streaming.api.operators.(Abstract(Udf)?StreamOperator(Factory|V2)?|(One|Two)InputStreamOperator(Factory)?|Output)',
  'streaming.api.operators.(Bounded(Multi|One)Input|InternalTimer(Service)?|(Keyed)?ProcessOperator|Triggerable)',
  'streaming.connectors.(kafka|kinesis|kinesis.serialization).*',
  'streaming.runtime.streamrecord.StreamRecord',
  'streaming.util.serialization.*',
  'table.annotation.*',
  'table.api.(DataTypes|EnvironmentSettings|Schema|Table|TableResult|bridge.java.*|dataview.*)',
  'table.data.*',
  'table.functions.(Aggregate|AsyncScalar|AsyncTable|Scalar|Table|TableAggregate)Function',
  'table.types.(DataType|logical.RowType)',
  'types.(bitmap.|variant.)?*',
  'util.(function.)?*',
);

export const libraryApi = anyOf(
  '',
  '(org.apache.flink.shaded.jackson2.)?com.fasterxml.jackson.core.(JsonProcessingException|type.TypeReference)',
  '(org.apache.flink.shaded.jackson2.)?com.fasterxml.jackson.databind.(JsonNode|Object(Mapper|Reader|Writer))',
  '(org.apache.flink.shaded.jackson2.)?com.fasterxml.jackson.databind.(json.JsonMapper|node.*Node(Factory|Type)?)',
  'com.alibaba.fastjson2?.(JSON|JSONArray|JSONObject|TypeReference)',
  'com.google.gson.(Gson|GsonBuilder|Json(Array|Element|Null|Object|Parser|Primitive)|reflect.TypeToken)',
  'com.google.protobuf.(Any|ByteString|Duration|Empty|FieldMask|Parser|Struct|Timestamp|Value)',
  'com.google.protobuf.(Bool|Bytes|Double|Float|U?Int32|U?Int64|List|Null|String)Value',
  'com.google.protobuf.(GeneratedMessage(Lite|V3)?|Message(Lite)?(OrBuilder)?|ProtocolMessageEnum|LazyString(Array)?List)',
  'lombok.(experimental.|extern.**.)?*',
  'org.apache.avro.(Schema|data.(Error|Record)Builder(Base)?|util.Utf8)',
  'org.apache.avro.generic.(Generic(Array|Container|Data|EnumSymbol|Fixed|Record|RecordBuilder)|IndexedRecord)',
  'org.apache.avro.specific.(AvroGenerated|Specific(Data|ExceptionBase|Fixed|Record|(Error|Record)BuilderBase|RecordBase))',
  'org.apache.hadoop.io.(Text|(*)?Writable|WritableComparable)',
  'org.apache.kafka.clients.(consumer.(ConsumerRecord|OffsetResetStrategy)|producer.ProducerRecord)',
  'org.apache.kafka.common.(TopicPartition|header.*|record.TimestampType|serialization.(String)?(Des|S)erializer)',
  'org.slf4j.Logger(Factory)?',
);
